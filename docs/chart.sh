#!/usr/bin/env bash
# Draws chart.svg from the tables that `cargo bench` prints:
#   cargo bench | docs/chart.sh > docs/chart.svg
# Each group whose first row is pathfinding gets a bar for each row, except the everyday ones and those
# on threads, which benchmarks.md has as tables. The scale is logarithmic.
set -euo pipefail
awk -F' *\\| *' '
    function x(speed) { return 330 + 90 * log(speed) / log(2) }
    function text(at, anchor, weight, words) {
        return sprintf("<text x=\"%.0f\" y=\"%d\" text-anchor=\"%s\" font-weight=\"%s\">%s</text>\n", at, y + 13, anchor, weight, words)
    }
    $3 == "cost" { group = $2; row = 0; next }
    NF != 8 || $2 ~ /^-/ { next }
    ++row == 1 {
        if (is_shown = $2 ~ /^pathfinding/ && group !~ /^(everyday|threads)/) { y += 28; body = body text(10, "start", "bold", group) }
        next
    }
    is_shown && $2 !~ /limits set|binary heap|hashed/ {
        y += 20
        left = $7 < 1 ? x($7) : x(1); right = $7 < 1 ? x(1) : x($7)
        body = body text(260, "end", "normal", $2) text(right + 6, "start", "normal", $7 "×")
        body = body sprintf("<rect x=\"%.0f\" y=\"%d\" width=\"%.0f\" height=\"15\" fill=\"%s\"/>\n", left, y, right - left + 1, $2 == "by hand" ? "#9aa3b2" : "#2a5bc4")
    }
    END {
        if (!y) { print "no table with pathfinding in the input" > "/dev/stderr"; exit 1 }
        height = y + 30; y = 6
        printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"860\" height=\"%d\" font-family=\"sans-serif\" font-size=\"13\">\n", height
        print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
        printf "%s", text(10, "start", "normal", "Speed against pathfinding")
        for (speed = 1; speed <= 32; speed *= 2) {
            printf "<path d=\"M%.0f 24V%d\" stroke=\"#dde1e8\"/>\n%s", x(speed), height, text(x(speed), "middle", "normal", speed "×")
        }
        printf "%s</svg>\n", body
    }
'

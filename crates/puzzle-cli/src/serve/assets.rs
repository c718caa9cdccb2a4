//! The page's files, compiled into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! web_files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &web_files![
    "index.html",
    "icon.svg",
    "base.css",
    "board.css",
    "controls.css",
    "results.css",
    "tree.css",
    "address.js",
    "api.js",
    "board.js",
    "bounds.js",
    "canvas.js",
    "chart.js",
    "comparison.js",
    "dom.js",
    "draft.js",
    "editor.js",
    "files.js",
    "film.js",
    "form.js",
    "format.js",
    "history.js",
    "layout.js",
    "main.js",
    "messages.js",
    "nodes.js",
    "player.js",
    "puzzles.js",
    "result.js",
    "searches.js",
    "stepper.js",
    "storage.js",
    "story.js",
    "timeline.js",
    "tree.js",
];

/// A route for each file.
pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(async move || ([(CONTENT_TYPE, media_type(name))], text)))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

//! Why a request was not served.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use std::fmt::Display;

/// A reason for the user, and the field of the form that it belongs beside.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    field: Option<&'static str>,
    message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, field: None, message: message.to_string() }
    }

    /// The value of `field` is wrong.
    pub fn of_field(field: &'static str, cause: impl Display) -> Self {
        // The solvers' advice names flags, where the page has fields.
        let message = cause.to_string().replace("--algorithm ", "").replace("--costs ", "Costs: ");
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, field: Some(field), message }
    }

    /// Moves the blame from the start to the goal, where the goal was read in its place.
    pub fn of_goal_as_start(self) -> Self {
        Self {
            field: self.field.map(|field| if field == "start" { "goal" } else { field }),
            ..self
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json_response(&self)).into_response()
    }
}

pub fn json_response(value: &impl Serialize) -> Response {
    ([(CONTENT_TYPE, "application/json")], json_line(value)).into_response()
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the viewer's types have only text as keys") + "\n"
}

//! The files of the page.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($((concat!("/page/", $name), $kind, include_str!(concat!("../page/", $name))),)*)*]
    };
}

pub const INDEX: &str = include_str!("../page/index.html");

pub fn router<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let index = ("/", "text/html; charset=utf-8", INDEX);
    let others = files! {
        "text/css": "style.css" "layout.css" "dialogs.css";
        "image/svg+xml": "icon.svg";
        "text/javascript": "board.js" "camera.js" "capture.js" "cells.js" "client.js" "commands.js" "dialogs.js" "dom.js"
            "flat.js" "games.js" "grid.js" "link.js" "main.js" "meshes.js" "microphone.js" "new-game.js" "panel.js"
            "pointer.js" "records.js" "review.js" "seat.js" "shapes.js" "solid.js" "stage.js" "state.js" "surface.js"
            "voice.js";
    };
    [index]
        .into_iter()
        .chain(others)
        .fold(Router::new(), |router, (path, kind, text)| router.route(path, get(([(CONTENT_TYPE, kind)], text))))
}

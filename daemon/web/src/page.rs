//! The files of the page.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($((concat!("/page/", $name), $kind, include_str!(concat!("../page/", $name))),)*)*]
    };
}

pub fn router<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let index = ("/", "text/html; charset=utf-8", include_str!("../page/index.html"));
    let others = files! {
        "text/css": "style.css";
        "image/svg+xml": "icon.svg";
        "text/javascript": "camera.js" "cells.js" "flat.js" "grid.js" "link.js" "main.js" "meshes.js" "panel.js"
            "shapes.js" "solid.js" "stage.js" "surface.js";
    };
    [index]
        .into_iter()
        .chain(others)
        .fold(Router::new(), |router, (path, kind, text)| router.route(path, get(([(CONTENT_TYPE, kind)], text))))
}

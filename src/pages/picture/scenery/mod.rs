//! All that lies behind the tokens. The scene's own water decides it.

mod bottom;
mod ice;
mod sky;
mod water;
mod way_out;

use maud::{Markup, html};

use super::canvas::Canvas;
use super::placing::Placing;

/// Each part has a group of its own, so that a change to one leaves the others' elements be.
pub fn behind(canvas: &Canvas, placing: &Placing) -> Markup {
    html! {
        g { (sky::sky(canvas)) }
        g { (water::water(canvas)) }
        g { (bottom::bottom(canvas)) }
        g { @if canvas.is_iced_over() { (ice::sheet(canvas, placing)) } @else { (way_out::way_out(canvas)) } }
        g { (sky::weather(canvas)) }
    }
}

/// The same scatter every time, from 0 up to `most`.
fn scatter(number: i32, salt: i32, most: i32) -> i32 {
    (number * number * 31 + number * (salt * 97 + 13) + salt * 57) % most.max(1)
}

/// A path of one `mark` to every `apart` points of `width`, in a strip that starts at `top`.
fn strewn(mark: &str, width: i32, apart: i32, top: i32, height: i32) -> String {
    let one =
        |number| format!("M{} {}{mark}", number * apart + scatter(number, 1, apart), top + scatter(number, 2, height));
    (0..width / apart).map(one).collect()
}

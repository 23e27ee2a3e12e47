//! WebAssembly passes only numbers, so text and bytes cross on a stack that the page keeps.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[link(wasm_import_module = "stack")]
unsafe extern "C" {
    safe fn top_length() -> usize;
    fn pop_into(start: *mut u8);
    fn push_from(start: *const u8, length: usize);
}

pub fn pop() -> Vec<u8> {
    let mut bytes = vec![0; top_length()];
    // SAFETY: the page writes `top_length()` bytes there.
    unsafe { pop_into(bytes.as_mut_ptr()) };
    bytes
}

pub fn push(text: &str) {
    // SAFETY: the page copies the bytes before it returns.
    unsafe { push_from(text.as_ptr(), text.len()) };
}

pub fn pop_text() -> String {
    String::from_utf8(pop()).expect("the page encodes text as UTF-8")
}

pub fn pop_json<T: DeserializeOwned>() -> T {
    serde_json::from_slice(&pop()).expect("the page sends the JSON that is due")
}

pub fn push_json(value: &impl Serialize) {
    push(&serde_json::to_string(value).expect("answers and jobs have only text for keys"));
}

/* What a Rust program prints when it panics. */
#pragma once

#define RUST_PANIC_MARK "panicked at"

/* The place and the message on one line, for a `text` that starts at the mark and may go on for many lines. */
char *rust_panic_message(const char *text);

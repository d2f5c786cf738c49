//! Programs, with the outputs that jq gives for them. The child process is tested with the command.

mod answers;
mod errors;

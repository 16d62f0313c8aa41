//! Why the service did not start, or stopped.

use std::{io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the token in {place} must be one word of visible ASCII characters, and cannot be empty")]
    InvalidToken { place: String },
    #[error("there is no home folder to keep a token in: set PHOTOVORE_TOKEN")]
    NoTokenFolder,
    #[error("cannot use the token file {}: {cause}", path.display())]
    TokenFile { path: PathBuf, cause: io::Error },
    #[error("other users can reach the token file: run `chmod 600 {}`, or delete it to get a new token", .0.display())]
    TokenNotPrivate(PathBuf),
    #[error(
        "argument {0} looks like a database's address, so it is not shown. \
         Give one as `photovore serve CONFIG.xml --store 'postgres://USER@HOST/DATABASE'`"
    )]
    MisplacedAddress(usize),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("cannot use {store}: {cause}")]
    Store { store: String, cause: String },
    #[error("{config} cannot be served: {cause}")]
    Config { config: String, cause: String },
    #[error(
        "{store} holds what `{context}` has learned, and {config} no longer fits it: {cause}\n\
         Nothing was changed. To go on, do one of these:\n\
         - undo the change to the XML\n\
         - give the changed manager a new `Session`, or use another --store, which keeps the old state\n\
         - add `--discard-changed {context}`, which deletes it"
    )]
    Changed { store: String, config: String, context: String, cause: String },
    #[error("the service cannot run: {0}")]
    System(io::Error),
}

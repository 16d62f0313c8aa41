//! The secret that every call carries.

use std::{
    env, fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use subtle::ConstantTimeEq;

use crate::Error;

const VARIABLE: &str = "PHOTOVORE_TOKEN";
const RANDOM_BYTES: usize = 16;

/// Where the service keeps the token that it makes. None if the user has no home folder.
fn default_token_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("photovore").join("token"))
}

/// The token as a client finds it: `PHOTOVORE_TOKEN`, or else the file. It creates nothing.
pub fn find_token() -> Result<Option<String>, Error> {
    if let Some(token) = from_environment()? {
        return Ok(Some(token));
    }
    default_token_path().filter(|path| path.exists()).map(|path| read(&path)).transpose()
}

pub(crate) struct Token {
    secret: String,
    /// Where the user can find it.
    pub place: String,
}

impl Token {
    pub fn find_or_make() -> Result<Self, Error> {
        if let Some(secret) = from_environment()? {
            return Ok(Self { secret, place: VARIABLE.into() });
        }
        let path = default_token_path().ok_or(Error::NoTokenFolder)?;
        if !path.exists() {
            make(&path).map_err(|cause| Error::TokenFile { path: path.clone(), cause })?;
        }
        if is_shared(&path) {
            return Err(Error::TokenNotPrivate(path));
        }
        Ok(Self { secret: read(&path)?, place: path.display().to_string() })
    }

    pub fn matches(&self, offered: &str) -> bool {
        self.secret.as_bytes().ct_eq(offered.as_bytes()).into()
    }
}

fn from_environment() -> Result<Option<String>, Error> {
    env::var_os(VARIABLE).map(|text| checked(&text.to_string_lossy(), VARIABLE)).transpose()
}

fn read(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(|cause| Error::TokenFile { path: path.into(), cause })?;
    checked(&photovore_files::decode(&bytes).text, &path.display().to_string())
}

fn checked(text: &str, place: &str) -> Result<String, Error> {
    let token = text.trim();
    let fits_a_header = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    if fits_a_header { Ok(token.into()) } else { Err(Error::InvalidToken { place: place.into() }) }
}

fn make(path: &Path) -> io::Result<()> {
    let mut random = [0; RANDOM_BYTES];
    getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // A temporary file is private from the start, and gets its name only when it is complete.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{:032x}", u128::from_le_bytes(random))?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        // A server that started at the same moment may have won. Both then use its token.
        _ => Ok(()),
    }
}

#[cfg(unix)]
fn is_shared(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o077 != 0)
}

/// Elsewhere, the user's own folder keeps others out.
#[cfg(not(unix))]
fn is_shared(_: &Path) -> bool {
    false
}

use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

/// The most that a file may hold.
#[derive(Clone, Copy)]
pub struct Megabytes(pub usize);

impl Megabytes {
    /// The same in bytes.
    pub const fn bytes(self) -> usize {
        self.0 << 20
    }
}

/// Reads a whole file. One that is larger than the limit, or never ends, gives [`io::ErrorKind::FileTooLarge`].
pub fn read(path: &Path, limit: Megabytes) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit.bytes() as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit.bytes() {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is too large, at over {} MB", limit.0)));
    }
    Ok(bytes)
}

/// Reads a whole file under that limit as text, in whichever encoding it was saved.
pub fn read_text(path: &Path, limit: Megabytes) -> io::Result<String> {
    Ok(crate::decode(&read(path, limit)?))
}

/// Who may read a file.
#[derive(Clone, Copy)]
pub enum Readers {
    /// Whoever the umask lets, or whoever could read the file that it replaces.
    Usual,
    /// Only its owner, from its first instant.
    Owner,
}

/// Replaces a file in one step, and returns once it is on the disk.
pub fn write(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mode = match readers {
        Readers::Usual => path.metadata().map_or(0o666, |old| old.mode()),
        Readers::Owner => 0o600,
    };
    let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
    // Root may be writing for a service, which must be able to read it. Anyone else cannot give it away, and need not.
    let _ = fchown(&draft, Some(folder.metadata()?.uid()), None);
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    File::open(folder)?.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_up_to_its_limit_and_refused_past_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, &vec![7; 1 << 20], Readers::Usual).unwrap();
        assert_eq!(read(&path, Megabytes(1)).unwrap().len(), 1 << 20);
        assert_eq!(
            read(Path::new("/dev/zero"), Megabytes(1)).unwrap_err().to_string(),
            "it is too large, at over 1 MB"
        );
    }

    #[test]
    fn a_secret_is_its_owners_alone_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, b"old", Readers::Usual).unwrap();
        write(&path, "\u{feff}new".as_bytes(), Readers::Owner).unwrap();
        assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
        assert_eq!(read_text(&path, Megabytes(1)).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

use std::{fs, io};

use cellmate_formats::{
    atomic,
    svg::{self, Plot, Series},
};

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    atomic::write(&path, "old").unwrap();
    let failed = atomic::write_with(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(io::Error::other("the disk is full"))
    });
    assert!(failed.unwrap_err().to_string().ends_with("kept: cannot be written: the disk is full"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(atomic::check_writable(folder.path().join("no/folder")).is_err());
}

#[cfg(unix)]
#[test]
fn a_write_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    atomic::write(&link, "new").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_plot_spans_its_frame_and_keeps_text_as_text() {
    let points = vec![(0.0, -1.0), (1.0, f64::NAN), (5.0, 0.0), (10.0, 99.0)];
    let drawn = svg::render(&[Plot {
        title: "</text><script>\u{1}&".into(),
        y_range: Some((-1.0, 1.0)),
        series: vec![Series { name: "a".into(), points }],
        ..Plot::default()
    }]);
    assert!(drawn.contains("points=\"70.0,270.0 422.5,162.5 775.0,55.0\""));
    assert!(drawn.contains(">&lt;/text&gt;&lt;script&gt; &amp;<"));
    assert!(drawn.contains(">-0.5<") && drawn.contains(">10<"));
    assert!(!svg::render(&[Plot::default()]).contains("NaN"));
}

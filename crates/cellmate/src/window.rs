//! A resizable native window that shows a picture.

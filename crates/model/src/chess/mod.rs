//! The chess core's twin.

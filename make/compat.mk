# The promises to users of the last release. docs/compatibility.md describes them.
RELEASE := c59135b
RELEASED_LIBRARIES := engine formats lab link model sensor sim tracker

.PHONY: check-compat

# Without a release type, the tool would allow a break whenever a version below 1 has been raised.
# It ignores Cargo.lock, so it must be kept from dependencies that need a newer Rust.
check-compat: export CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS = fallback
check-compat: setup-build setup-compat
	cargo semver-checks --baseline-rev $(RELEASE) --release-type minor --default-features \
		$(addprefix --package cellmate-,$(RELEASED_LIBRARIES))
	cargo test $(EVERYTHING) --test released

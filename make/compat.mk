# The promises to users of the last release. docs/compatibility.md describes them.
RELEASE := c59135b
RELEASED_LIBRARIES := engine formats lab link model sensor sim tracker

.PHONY: check-compat

# Without a release type, the tool would allow a break whenever a version below 1 has been raised.
# It ignores Cargo.lock, so it must be kept from dependencies that need a newer Rust.
# It checks the release out in the target folder, where FuseSoC would take that core for ours.
check-compat: export CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS = fallback
check-compat: setup-build setup-compat
	mkdir -p "$(TARGET_DIR)" && touch "$(TARGET_DIR)/FUSESOC_IGNORE"
	cargo semver-checks --baseline-rev $(RELEASE) --release-type minor --default-features \
		$(addprefix --package cellmate-,$(RELEASED_LIBRARIES))
	cargo test $(EVERYTHING) --test released

# The release archive. docs/install.md describes what it holds.
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
DIST_NAME = cellmate-$(VERSION)-$(shell uname -m)-$(shell uname -s | tr A-Z a-z)
DIST = dist/$(DIST_NAME)
IMAGES = $(wildcard $(addprefix build/*/*.,bit bin sof uf2 elf))

.PHONY: dist check-install

dist: build web
	rm -rf "$(DIST)"
	mkdir -p "$(DIST)/bin" "$(DIST)/share/doc/cellmate" "$(DIST)/share/cellmate"
	cp "$(PROGRAM)" "$(DIST)/bin/"
	"$(PROGRAM)" manual --into "$(DIST)/share"
	cp -R $(wildcard README.md docs) LICENSES "$(DIST)/share/doc/cellmate/"
	cp -R $(WEB) $(IMAGES) "$(DIST)/share/cellmate/"
	tar -C dist -czf "$(DIST).tar.gz" "$(DIST_NAME)"
	@echo "Wrote $(DIST).tar.gz"

check-install: setup-build tools
	.tools/bin/python scripts/check_install.py

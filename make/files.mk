# The built-in book, the judging of analysis, and fuzzing. docs/files.md and docs/analysis.md describe
# the targets.
BOOK_NODES ?= 2000000
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard fuzz/fuzz_targets/*.rs)))

.PHONY: book compare-book compare-analysis fuzz lint-fuzz

# The draft stays in build/ until it is whole, so a run that was stopped resumes.
book: build
	mkdir -p build
	"$(PROGRAM)" book grow build/book.txt --backend model --nodes $(BOOK_NODES) \
		--lines crates/engine/src/book/main_lines.pgn
	mv build/book.txt crates/engine/src/book/built_in.txt
	cargo xtask generate

compare-book: tools
	.tools/bin/python tools/compare_book.py $(FLAGS) crates/engine/src/book/built_in.txt

compare-analysis: tools build
	.tools/bin/python tools/compare_analysis.py --cellmate "$(PROGRAM)" $(FLAGS) $(GAMES)

# The fuzz targets are outside the workspace, but use its versions of everything.
fuzz/Cargo.lock: Cargo.lock
	cp $< $@

# The parsers hold no unsafe code, so they need no sanitizer, and so no nightly Rust.
fuzz: setup-fuzz fuzz/Cargo.lock
	for target in $(FUZZ_TARGETS); do \
		mkdir -p fuzz/corpus/$$target && \
		cargo fuzz run --sanitizer none --debug-assertions $(FUZZ_FLAGS) $$target fuzz/corpus/$$target \
			fuzz/seeds crates/formats/tests/samples -- -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
			-verbosity=0 -print_final_stats=1 -print_funcs=0 || exit 1; \
	done

test-parts: lint-fuzz

lint-fuzz: setup-test fuzz/Cargo.lock
	cd fuzz && cargo fmt --check
	cd fuzz && cargo clippy --no-default-features --target-dir "$(TARGET_DIR)" -- -D warnings

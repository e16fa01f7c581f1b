# The proofs, each with its planted faults; docs/proofs.md says what they show.
.PHONY: test-proofs proofs

test-parts: test-proofs

test-proofs: tools
	.tools/bin/python formal/prove.py --quick

proofs: tools
	.tools/bin/python formal/prove.py

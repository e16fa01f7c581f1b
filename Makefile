# Each file in make/ holds the targets of one part.
.DEFAULT_GOAL := build
include $(wildcard make/*.mk)

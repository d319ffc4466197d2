# Each target first installs the Debian packages that it needs and that are missing.

BUILD := build-essential pkg-config libasound2-dev libpocketsphinx-dev libsphinxbase-dev
RUN := pocketsphinx-en-us espeak-ng
TEST := dbus-daemon flite
PYTHON := python3 python3-venv

NEED := scripts/need-packages
VENV := target/venv
# The referee, the speech scorer and their data. They are not part of this repository.
SHARED ?= ../shared

.PHONY: play test lint referee speech-score

play:
	@$(NEED) $(BUILD) $(RUN)
	cargo run --release --locked --bin cess -- play $(ARGS)

test:
	@$(NEED) $(BUILD) $(RUN) $(TEST)
	cargo test --workspace --locked

lint:
	@$(NEED) $(BUILD) shellcheck
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	shellcheck $$(grep -rlE '^(#!/bin/(ba)?sh|# shellcheck shell=)' --exclude-dir=target --exclude-dir=.git .)

$(VENV)/ready:
	@$(NEED) $(PYTHON)
	/usr/bin/python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet chess numpy
	touch $@

GAMES ?= $(SHARED)/data/games-20.pgn
referee: $(VENV)/ready
	@$(NEED) $(BUILD)
	cargo build --release --locked
	target/release/cess replay $(GAMES) --sim --fast --trace target/trace.csv >/dev/null
	$(VENV)/bin/python $(SHARED)/tools/referee.py $(GAMES) target/trace.csv

speech-score:
	@$(NEED) $(BUILD) $(RUN) $(PYTHON)
	cargo build --release --locked
	python3 $(SHARED)/tools/score_speech.py target/release/cess $(SHARED)/data/speech/synthetic
	python3 $(SHARED)/tools/score_speech.py target/release/cess $(SHARED)/data/speech/human

include packaging/targets.mk

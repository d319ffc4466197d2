# Each target first installs the Debian packages that it needs and that are missing.

BUILD := build-essential pkg-config libasound2-dev libpocketsphinx-dev libsphinxbase-dev
RUN := pocketsphinx-en-us espeak-ng stockfish pgn-extract ca-certificates
TEST := dbus-daemon flite chromium chromium-driver firefox-esr python3-dbus-fast
PYTHON := python3 python3-venv

NEED := scripts/need-packages
VENV := target/venv
# The referee, the speech scorer and their data. They are not part of this repository.
SHARED ?= ../shared

.PHONY: play test endurance soak bench lint referee speech-score

play:
	@echo "This installs the Debian packages that are missing, builds CyberChess, and"
	@echo "starts a game on a simulated board. The first build takes about five minutes"
	@echo "on two cores. The speech model and the voice (119 MB) are downloaded meanwhile."
	@$(NEED) $(BUILD) $(RUN) curl
	@scripts/prefetch-model & cargo build --profile quick --locked && wait
	-@target/quick/cess models fetch
	target/quick/cess play --web $(ARGS)

test: daemon/web/node_modules
	@$(NEED) $(BUILD) $(RUN) $(TEST)
	cargo test --workspace --locked --no-run
	-target/debug/cess models fetch
	cargo test --workspace --locked

# The seeded trials of motion, wide pieces, calibration, faults, kills, hands, rude calls, remarks and random inputs, at
# least ten times as many as in "make test".
endurance:
	@$(NEED) $(BUILD) $(RUN) $(TEST)
	ENDURANCE=1 cargo test --workspace --locked --test whole -- --nocapture motion faults real_pieces calibration power_cuts hand_games storm sample remarks
	ENDURANCE=1 cargo test --workspace --locked --test game model

soak:
	@$(NEED) $(BUILD) $(RUN) $(TEST)
	ENDURANCE=1 cargo test --workspace --locked --test whole -- --nocapture --test-threads 1 soak

BENCHES ?= --bench planning --bench parsing --bench latency --bench lightness --bench controller --bench coach --bench library
bench:
	@$(NEED) $(BUILD) $(RUN) $(TEST)
	cargo bench --locked --no-run $(BENCHES)
	-target/release/cess models fetch
	cargo bench --locked $(BENCHES)

lint: $(VENV)/ready daemon/web/node_modules
	@$(NEED) $(BUILD) shellcheck
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	shellcheck $$(grep -rlE '^(#!/bin/(ba)?sh|# shellcheck shell=)' --exclude-dir=target --exclude-dir=.git --exclude-dir=node_modules .)
	for check in "ruff check" "ruff format --check" mypy; do $(VENV)/bin/$$check || exit; done
	npm --prefix daemon/web run --silent lint

daemon/web/node_modules: daemon/web/package-lock.json
	@command -v npm >/dev/null || $(NEED) npm
	npm --prefix daemon/web ci --silent
	touch $@

$(VENV)/ready:
	@$(NEED) $(PYTHON)
	/usr/bin/python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet chess dbus-fast numpy mypy ruff
	touch $@

GAMES ?= $(SHARED)/data/games-20.pgn
referee: $(VENV)/ready
	@$(NEED) $(BUILD)
	cargo test --workspace --locked --no-run --quiet
	target/debug/cess replay $(GAMES) --sim --fast --trace target/trace.csv >/dev/null
	$(VENV)/bin/python $(SHARED)/tools/referee.py $(GAMES) target/trace.csv

speech-score:
	@$(NEED) $(BUILD) $(RUN) $(PYTHON)
	cargo build --release --locked
	-target/release/cess models fetch
	python3 $(SHARED)/tools/score_speech.py target/release/cess $(SHARED)/data/speech/synthetic
	python3 $(SHARED)/tools/score_speech.py target/release/cess $(SHARED)/data/speech/human

include packaging/targets.mk

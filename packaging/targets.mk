# The Debian packages, and the tests of the arm64 build.

ARCHITECTURES ?= amd64 arm64
EMULATED := target/arm64/aarch64-unknown-linux-gnu/emulated

.PHONY: deb emulated test-kernel test-arm64

deb:
	set -e; for architecture in $(ARCHITECTURES); do \
	    scripts/cargo-for $$architecture build --release --locked; \
	    packaging/build-deb $$architecture release target/debian; \
	done

emulated:
	scripts/cargo-for arm64 build --locked --config tests/kernel/profile.toml --profile emulated \
	    --package cyberchess --package cyberchess-relay --bins --example relay

test-kernel: emulated
	package=$$(packaging/build-deb arm64 emulated target/kernel) && \
	    tests/kernel/run "$$package" $(EMULATED)/examples/relay

# Compares the verdicts of the arm64 build, under emulation, with those of the build that "make test" has made.
test-arm64: emulated
	cargo test --workspace --locked --no-run --quiet
	tests/compare-hearing target/debug/cess $(EMULATED)/cess target/arm64/sysroot

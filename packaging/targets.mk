# The Debian packages, and the test that installs one under a real kernel.

ARCHITECTURES ?= amd64 arm64

.PHONY: deb test-kernel

deb:
	set -e; for architecture in $(ARCHITECTURES); do \
	    scripts/cargo-for $$architecture build --release --locked; \
	    packaging/build-deb $$architecture release target/debian; \
	done

test-kernel:
	scripts/cargo-for arm64 build --locked --config tests/kernel/profile.toml --profile emulated \
	    --package cyberchess --package cyberchess-relay --bins --example relay
	package=$$(packaging/build-deb arm64 emulated target/kernel) && \
	    tests/kernel/run "$$package" target/arm64/aarch64-unknown-linux-gnu/emulated/examples/relay

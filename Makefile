# A thin front for CMake's presets. Each target first installs the system packages that it lacks.
# CMAKE_FLAGS is passed on when configuring, and ARGS to the game, CTest or the benchmarks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS) $(ARGS) --test-dir

.PHONY: all run test sanitize bench fuzz lint format determinism windows windows-test web \
        web-test ship-test install package clean help

all: ## Build the libraries, the tool, Saucer and the examples into build/bin
	@scripts/setup.sh build
	cmake --preset default $(CMAKE_FLAGS)
	cmake --build build

run: ## Build Saucer and play it
	@scripts/setup.sh build
	cmake --preset default $(CMAKE_FLAGS)
	cmake --build build --target saucer kowaza_tool
	@scripts/run.sh $(ARGS)

test: ## Build and run the tests
	@scripts/setup.sh build test
	cmake --preset test $(CMAKE_FLAGS)
	cmake --build build
	$(CTEST) build

sanitize: ## The tests again, under clang with AddressSanitizer and UBSan
	@scripts/setup.sh build test clang
	cmake --preset sanitize $(CMAKE_FLAGS)
	cmake --build build/sanitize
	$(CTEST) build/sanitize

bench: ## Run the benchmarks beside their peers; ARGS=swarm/ picks some
	@scripts/setup.sh build bench
	cmake --preset bench $(CMAKE_FLAGS)
	cmake --build build --target kowaza-bench kowaza_tool
	build/bin/kowaza-bench $(ARGS)

fuzz: ## Build the libFuzzer targets into build/fuzz/bin
	@scripts/setup.sh build clang
	cmake --preset fuzz $(CMAKE_FLAGS)
	cmake --build build/fuzz

lint: ## Check all code with the linters
	@scripts/setup.sh build test bench cross lint
	cmake --preset test -DKOWAZA_BUILD_BENCH=ON $(CMAKE_FLAGS)
	cmake --build build
	scripts/lint.sh

format: ## Format all code
	@scripts/setup.sh lint
	scripts/lint.sh --format

determinism: ## Check one hash across compilers, ARM64, Windows and WebAssembly
	scripts/determinism.sh $(ARGS)

windows: ## Cross-build a ZIP for Windows into build/windows
	scripts/windows.sh

windows-test: ## The same, and test it under Wine
	scripts/windows.sh test

web: ## Build a site with the games and the examples into build/site; ARGS=--quick optimises less
	@scripts/setup.sh build ship-web
	cmake --preset default $(CMAKE_FLAGS)
	cmake --build build --target kowaza_tool
	site/build.sh build/bin/kowaza build/site $(ARGS)

web-test: all ## Ship a new game and the site from an installation, and play them in Chromium
	@scripts/setup.sh ship-web browser
	tests/ship/run.sh web

ship-test: all ## Ship for Linux and Windows, and play the results in a chroot and under Wine
	@scripts/setup.sh ship-linux ship-windows wine
	tests/ship/run.sh linux windows

install: all ## Install; ARGS="--prefix DIR" says where
	cmake --install build $(ARGS)

package: all ## Make a .deb and a tarball in build
	cd build && cpack

clean: ## Remove build
	rm -rf build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s%s\n", $$1, $$2 }' Makefile

# A short front to CMake. docs/contributing.md says what each target does.
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
WERROR ?= OFF
PYTHON_ENV ?= build/python
FUZZ_SECONDS ?= 600

# The make of macOS has no .SHELLFLAGS.
SHELL := bash -o pipefail
.NOTPARALLEL:
.PHONY: all run install package wasm npm site clean tools test lint format test-unit test-cli test-browser \
	test-site-browsers test-abi test-threads test-arm64 build-unit build-threads fuzz

# $(call build,FOLDER,CMAKE OPTIONS,TARGETS)
configure = cmake -S . -B $1 $(if $(wildcard $1/CMakeCache.txt),,-G Ninja) --log-level=WARNING $2
build = $(call configure,$1,$2) && cmake --build $1 --parallel $(JOBS) --target $3
checked = -DLARGESSE_TESTS=ON -DLARGESSE_WERROR=ON -DCMAKE_BUILD_TYPE=Checked
# With clang, so that the tests try both compilers.
sanitized = $(checked) -DLARGESSE_SANITIZE=address,undefined -DCMAKE_C_COMPILER=clang
# `sudo make install` leaves one that only root may write.
forget_manifest = rm -f build/install_manifest.txt
logged = 2>&1 | tee build/$@.log
side_by_side = scripts/side-by-side $(JOBS) build/$@.times $(logged)

all:
	@scripts/setup build
	$(call build,build,-DLARGESSE_WERROR=$(WERROR),all)

run: all
	build/largesse serve

# zsh and fish leave the ~ of PREFIX=~/.local as it is.
install: all
	@$(forget_manifest)
	cmake --install build --prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

package: all
	@scripts/setup package
	@$(forget_manifest)
	cpack --config build/CPackConfig.cmake -B build

# One build folder serves the site and the package, so the library is compiled once.
wasm:
	@scripts/setup wasm
	emcmake $(call configure,build/wasm,-DLARGESSE_WERROR=$(WERROR))

npm: wasm
	cmake --build build/wasm --parallel $(JOBS) --target npm_folder

site: wasm
	@scripts/setup site
	cmake --build build/wasm --parallel $(JOBS) --target site
	node scripts/site.js build/wasm build/site

clean:
	rm -rf build

tools:
	@scripts/setup test "$(PYTHON_ENV)"

test: tools
	@MAKE="$(MAKE)" scripts/test

lint: tools
	$(call configure,build/sanitized,$(sanitized))
	scripts/lint "$(PYTHON_ENV)" build/sanitized $(JOBS)

format: tools
	scripts/lint --format "$(PYTHON_ENV)"
	npm run --silent format

build-unit: tools
	$(call build,build/sanitized,$(sanitized),unit_tests)

test-unit: build-unit
	ctest --test-dir build/sanitized --parallel $(JOBS) --output-on-failure --no-tests=error $(logged)
	@grep -h '^SKIPPED: ' build/sanitized/Testing/Temporary/LastTest.log || true

test-cli: tools all npm
	@printf '"$(PYTHON_ENV)/bin/python" -m unittest discover -s tests/cli -p %s\n' \
		$(notdir $(wildcard tests/cli/test_*.py)) | $(side_by_side)

# These files are about the network, or need no host.
not_for_site = $(patsubst %,tests/browser/%.test.js,club-night connection link-format search seats spreadsheet text two-devices)
# These are about the pages alone, so one host will do. `make test-browser ONE_HOST=` uses both.
ONE_HOST ?= $(patsubst %,tests/browser/%.test.js,coach-place lessons setup touch typed-moves)
site_tests = $(filter-out $(not_for_site) $(ONE_HOST),$(wildcard tests/browser/*.test.js)) tests/browser/site/*.test.js
on_host = printf 'LARGESSE_HOST=$1 node --test --test-reporter=spec %s\n' $2
test-browser: tools all site
	@{ $(call on_host,server,tests/browser/*.test.js); $(call on_host,site,$(site_tests)); } | $(side_by_side)

test-site-browsers: all site
	@scripts/setup browsers
	node --test tests/browser/site/other-browsers.js

# It is never run, and compiles twice as fast without forced inlining.
test-abi: tools
	$(call build,build/abi,-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-Dalways_inline= -DLARGESSE_PROGRAM=OFF,shared_library)
	scripts/abi build/abi/liblargesse.so

# With LG_TUNING, which no other build of the tests would compile. Its tests are short, so it too
# does without forced inlining.
build-threads: tools
	$(call build,build/threads,$(checked) -DLARGESSE_SANITIZE=thread -DCMAKE_C_FLAGS="-DLG_TUNING -Dalways_inline=",largesse)

test-threads: build-threads
	LARGESSE=build/threads/largesse "$(PYTHON_ENV)/bin/python" -m unittest discover -s tests/cli \
		-p test_threads.py

test-arm64:
	@scripts/setup arm64
	$(call build,build/arm64,$(checked) -DLARGESSE_PROGRAM=OFF --toolchain cmake/Arm64.cmake,unit_tests)
	ctest --test-dir build/arm64 --parallel $(JOBS) --output-on-failure --no-tests=error

fuzz:
	@scripts/setup fuzz
	$(call build,build/fuzz,$(sanitized) -DLARGESSE_FUZZ=ON,fuzzers)
	scripts/fuzz build/fuzz $(FUZZ_SECONDS) $(TARGETS)

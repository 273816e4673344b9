# The usual jobs, each with the Debian packages that it needs. CMake does the building.

BUILD ?= build
JOBS ?= $(shell nproc)
PYTHON ?= /usr/bin/python3

BUILD_PACKAGES := gcc g++ cmake pkg-config libxapian-dev libzstd-dev libutf8proc-dev libxxhash-dev \
  libjson-c-dev libserd-dev libraptor2-dev libisal-dev libarchive-dev libmicrohttpd-dev libxml2-dev \
  libmimalloc-dev
# Other builds of Node.js bring their own npm, and conflict with Debian's.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm ca-certificates)
TEST_PACKAGES := $(BUILD_PACKAGES) $(NODE_PACKAGES) libcriterion-dev python3-pytest \
  python3-jsonschema xapian-tools serdi raptor2-utils zstd xz-utils bzip2 chromium
FUZZ_PACKAGES := $(BUILD_PACKAGES) clang libclang-rt-dev
LINT_PACKAGES := $(BUILD_PACKAGES) $(NODE_PACKAGES) libcriterion-dev clang-format clang-tidy \
  flake8 mypy python3-numpy shellcheck

SOURCE_FOLDERS := shim indexer search cli tests bench
C_SOURCES = $(shell find $(SOURCE_FOLDERS) -name '*.c' -o -name '*.cc')
C_HEADERS = $(shell find $(SOURCE_FOLDERS) -name '*.h')

# Installs those of the packages that are missing. Without dpkg, that is left to the user.
define install_missing
@command -v dpkg-query >/dev/null || exit 0; \
missing=$$(for package in $(1); do \
  dpkg-query -W -f '$${db:Status-Status}\n' $$package 2>/dev/null | grep -qx installed || echo $$package; \
done); \
[ -n "$$missing" ] || exit 0; \
echo Installing $$missing; \
sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
$$sudo apt-get update && \
$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing
endef

# The builds are parallel within themselves, and two runs of apt or npm cannot overlap.
.NOTPARALLEL:
.PHONY: release demo package test test-build test-unit test-e2e test-browser fuzz \
  lint lint-packages lint-format lint-layers lint-tidy lint-python lint-shell lint-web clean

release:
	$(call install_missing,$(BUILD_PACKAGES))
	cmake -S . -B $(BUILD)/release -DCMAKE_BUILD_TYPE=Release
	cmake --build $(BUILD)/release --parallel $(JOBS)

demo: release
	$(BUILD)/release/bin/pubdex index -i $(BUILD)/demo.pubdex samples
	$(BUILD)/release/bin/pubdex search -i $(BUILD)/demo.pubdex lamport distributed
	$(BUILD)/release/bin/pubdex search -i $(BUILD)/demo.pubdex byzantin
	@echo; echo 'For the search page, run: $(BUILD)/release/bin/pubdex serve -i $(BUILD)/demo.pubdex'

# An earlier version's package would match the README's pattern too.
package: release
	$(call install_missing,dpkg-dev file)
	cd $(BUILD)/release && rm -f pubdex_*.deb && cpack

test: test-unit test-e2e test-browser

test-unit test-e2e test-browser: export PUBDEX := $(abspath $(BUILD)/test/bin/pubdex)

test-build:
	$(call install_missing,$(TEST_PACKAGES))
	cmake -S . -B $(BUILD)/test -DCMAKE_BUILD_TYPE=Debug -DPUBDEX_TESTS=ON -DPUBDEX_WERROR=ON \
	  -DPUBDEX_SANITIZE=address,undefined
	cmake --build $(BUILD)/test --parallel $(JOBS)

# Criterion lets a test that leaks pass, unless the sanitizer aborts.
test-unit: test-build
	ASAN_OPTIONS=abort_on_error=1 $(BUILD)/test/bin/unit-tests

test-e2e: test-build
	$(PYTHON) -m pytest tests/e2e

test-browser: test-build node_modules/.package-lock.json
	npm test

# Each target runs briefly, from a fixed seed. For a real search, name one and give it time:
# make fuzz FUZZ_TARGETS=chunker FUZZ_OPTIONS=-max_total_time=300
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_OPTIONS ?= -seed=1 -runs=20000 -max_total_time=10

fuzz:
	$(call install_missing,$(FUZZ_PACKAGES))
	CC=clang CXX=clang++ cmake -S . -B $(BUILD)/fuzz -DCMAKE_BUILD_TYPE=Debug -DPUBDEX_FUZZ=ON \
	  -DPUBDEX_SANITIZE=address,undefined
	cmake --build $(BUILD)/fuzz --parallel $(JOBS) --target $(addprefix fuzz-,$(FUZZ_TARGETS))
	tests/fuzz/run.sh $(BUILD)/fuzz '$(FUZZ_OPTIONS)' $(FUZZ_TARGETS)

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

lint: lint-format lint-layers lint-python lint-shell lint-web lint-tidy

lint-packages:
	$(call install_missing,$(LINT_PACKAGES))

lint-format: lint-packages
	@echo clang-format
	@echo $(C_SOURCES) $(C_HEADERS) | xargs -n 32 -P $(JOBS) clang-format --dry-run --Werror

# The commands and the server see the index and the search only through their public headers.
lint-layers:
	! grep -nE '#include "(indexer/format/|search/(handles|match/|query/|rank/|spell/))' \
	  cli/*.[ch] search/http/*.[ch] search/render/*.[ch] | grep -v 'indexer/format/record.h'

# The fuzz targets and the benchmark's C are not in this configuration, and need the extra flags.
lint-tidy: lint-packages
	cmake -S . -B $(BUILD)/lint -DCMAKE_BUILD_TYPE=Debug -DPUBDEX_TESTS=ON
	@echo clang-tidy
	@echo $(C_SOURCES) | xargs -n 1 -P $(JOBS) clang-tidy --quiet -p $(BUILD)/lint \
	  --extra-arg=-fno-caret-diagnostics --extra-arg=-I$(CURDIR) --extra-arg=-I$(CURDIR)/tests \
	  --extra-arg='-DSAMPLE_INDEX=""' \
	  $$(pkg-config --cflags serd-0 | sed 's/-I/--extra-arg=-isystem/g')

lint-python: lint-packages
	flake8 --max-line-length 100 --extend-exclude ./build,node_modules .
	mypy --strict bench

lint-shell: lint-packages
	shellcheck .ci/run cli/completions/pubdex.bash $(shell find $(SOURCE_FOLDERS) -name '*.sh')

lint-web: lint-packages node_modules/.package-lock.json
	npm run lint

clean:
	rm -rf $(BUILD) node_modules

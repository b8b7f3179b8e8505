BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
BOARD ?= 7x6
BOOK_FLAGS ?=
SERVE_FLAGS ?=
BIN = $(BUILD)/bin

.PHONY: all demo serve web book test test-web install deb bench lint sanitize fuzz check-newest check-arm clean

all:
	@scripts/require-packages build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target connect4_programs amazons fourfold

demo:
	@scripts/require-packages tools
	@scripts/demo $(BUILD) $(JOBS) $(CMAKE_FLAGS)

serve:
	@scripts/require-packages tools server >&2
	@cmake -S . -B $(BUILD) $(CMAKE_FLAGS) >&2
	@cmake --build $(BUILD) -j $(JOBS) --target server >&2
	@exec $(BIN)/solve --serve $(SERVE_FLAGS)

web:
	@scripts/web $(BUILD) $(JOBS) $(CMAKE_FLAGS)

# The book goes beside the shipped one, where `make install` takes it and `make clean` spares it.
book:
	@test -n "$(PLY)" || { echo "Name the depth, as in: make book PLY=14" >&2; exit 2; }
	@scripts/require-packages tools
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target bookgen
	$(BIN)/bookgen --board $(BOARD) --ply $(PLY) $(BOOK_FLAGS) -o data/$(BOARD)-$(PLY).book
	@cmake -S . -B $(BUILD) > /dev/null

test:
	@scripts/require-packages build test python
	cmake -S . -B $(BUILD) -DFOURFOLD_TESTS=ON -DFOURFOLD_PYTHON=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)
	cd $(BUILD) && ctest -j $(JOBS) --output-on-failure --no-tests=error

test-web: web
	@scripts/require-packages tools server
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target server
	scripts/test-web $(BUILD)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

deb: all
	@scripts/require-packages deb
	cd $(BUILD) && cpack

bench:
	@scripts/require-packages build bench
	cmake -S . -B $(BUILD) -DFOURFOLD_BENCHMARKS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target solve microbench interfaces train_network train_policy tune_amazons \
	  train_amazons_solver
	$(BIN)/microbench

lint:
	@scripts/require-packages build test python bench lint sanitize
	scripts/lint $(JOBS)

sanitize:
	scripts/sanitize memory $(JOBS)
	scripts/sanitize threads $(JOBS)

fuzz:
	scripts/sanitize memory $(JOBS)
	scripts/fuzz $(JOBS) -max_total_time=$(FUZZ_SECONDS)

check-newest check-arm:
	scripts/$@ $(JOBS)

clean:
	rm -rf $(BUILD) build-lint build-memory build-threads build-newest build-arm build-web

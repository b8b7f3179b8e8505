BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
FUZZ_SECONDS ?= 600
BIN = $(BUILD)/bin

.PHONY: all demo test bench lint sanitize fuzz clean

all:
	@scripts/require-packages build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target solve bookgen verify

demo: all
	$(BIN)/bookgen --from 4444435 --ply 11 -o $(BUILD)/demo.book
	$(BIN)/solve --book $(BUILD)/demo.book --fields position,score,outcome,plies_left,best data/sample.txt
	$(BIN)/verify data/sample.txt
	$(BIN)/verify --book $(BUILD)/demo.book --sample 50

test:
	@scripts/require-packages build test
	cmake -S . -B $(BUILD) -DFOURFOLD_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)
	cd $(BUILD) && ctest -j $(JOBS) --output-on-failure --no-tests=error

bench:
	@scripts/require-packages build bench
	cmake -S . -B $(BUILD) -DFOURFOLD_BENCHMARKS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target solve microbench tune
	$(BIN)/microbench

lint:
	@scripts/require-packages build test bench lint
	cmake -S . -B $(BUILD) -DFOURFOLD_TESTS=ON -DFOURFOLD_BENCHMARKS=ON $(CMAKE_FLAGS)
	scripts/lint $(BUILD) $(JOBS)

sanitize:
	scripts/sanitize memory $(JOBS)
	scripts/sanitize threads $(JOBS)

fuzz:
	scripts/sanitize memory $(JOBS)
	scripts/fuzz $(JOBS) -max_total_time=$(FUZZ_SECONDS)

clean:
	rm -rf $(BUILD) build-memory build-threads

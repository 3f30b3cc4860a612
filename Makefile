PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo docs test test-slow test-faults chaos fuzz test-heavy lint lab ptx offline

demo: .venv/ready
	$(BIN)/accept run rack12 --stage all

test: .venv/ready
	$(BIN)/pytest --numprocesses=3 --dist=loadfile

# The costly runs that `test` leaves out.
test-slow: .venv/ready
	$(BIN)/pytest --numprocesses=3 --dist=loadfile -m slow

# The whole fault catalogue. `test` has a sample.
test-faults: .venv/ready
	$(BIN)/pytest -m 'not heavy' tests/faults

# Over a hundred interrupted runs on real sshd hosts. Needs root and `make lab`.
chaos: .venv/ready
	$(BIN)/python -m tests.chaos.campaign

# Fifty times the damaged input that `test` gives each parser and each reader of YAML,
# and 100,000 histories for the verdict.
fuzz: .venv/ready
	ACCEPT_FUZZ_HISTORIES=100000 $(BIN)/pytest --numprocesses=3 tests/verdict/test_histories.py
	ACCEPT_FUZZ_ROUNDS=2000 $(BIN)/pytest --numprocesses=3 tests/parsers/test_fuzz.py tests/config/test_untidy.py

# The pages of docs/reference/, from the code.
docs: .venv/ready
	$(BIN)/python -m tests.docs.reference

# Real PyTorch and a real model server: gigabytes to install and minutes to run.
test-heavy: .venv/ready .lab/torch/ready .lab/vllm/ready .lab/llama/ready .lab/smollm2/model.gguf
	$(BIN)/pytest -m heavy

lint: .venv/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" ANSIBLE_ACTION_PLUGINS=playbooks/action_plugins \
	  ansible-lint --offline --strict playbooks roles </dev/null

lab: .lab/nvidia/ready
	tests/support/install-lab

# After a change to the probe's kernels.
ptx: .lab/nvidia/ready
	$(PYTHON) packaging/make_ptx.py .lab/nvidia acceptance/vendors/nvidia/probe/ptx

# accept and its dependencies in one archive, for a machine room with no internet.
offline: .venv/ready
	$(BIN)/python packaging/offline.py dist $(FOR)

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q acceptance
	touch $@

# For `.ci/run`. pyenv builds Python without profile-guided optimisation, and conda-forge's needs a fifth less CPU.
.lab/python/ready:
	micromamba create --quiet --yes --prefix $(CURDIR)/$(@D) --channel conda-forge python=3.11
	$(@D)/bin/python3 -m compileall -qq -j0 -x '/(tests?|idlelib|lib2to3|site-packages)/' $(@D)/lib/python3.11
	touch $@

.lab/nvidia/ready: tests/support/nvidia-wheels.txt | .venv/ready
	rm -rf $(@D)
	$(BIN)/pip install --quiet --no-deps --target $(@D) --requirement $<
	rm -r $(@D)/nvidia/nccl/lib $(@D)/nvidia/cublas/lib
	touch $@

.lab/torch/ready:
	$(PYTHON) -m venv .lab/torch
	.lab/torch/bin/pip install --quiet torch==2.13.0
	touch $@

.lab/rivals/ready:
	$(PYTHON) -m venv .lab/rivals
	.lab/rivals/bin/pip install --quiet reframe-hpc==4.10.4 clustershell==1.10.1
	touch $@

.lab/llama/ready:
	micromamba create --quiet --yes --prefix $(CURDIR)/.lab/llama --channel conda-forge 'llama.cpp=*=cpu*'
	touch $@

# The benchmark client alone. PyPI's vllm has no CPU kernels to serve with, and its other dependencies are gigabytes of CUDA.
# The example suite's trainer step uses this PyTorch and transformers too.
.lab/vllm/ready: tests/support/vllm-client.txt
	$(PYTHON) -m venv .lab/vllm
	.lab/vllm/bin/pip install --quiet --requirement $<
	.lab/vllm/bin/pip install --quiet --no-deps vllm==0.35.0 xgrammar==0.2.9 apache-tvm-ffi==0.1.11
	touch $@

.lab/smollm2/model.gguf: | .lab/vllm/ready
	.lab/vllm/bin/python tests/support/make_gguf.py $(@D)

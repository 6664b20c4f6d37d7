.PHONY: check-python-install

check-python-install: ## Install the Python module with pip, and run the manual's examples of it
	tests/python/install

.PHONY: diff
diff: ## two rungs side by side: EX=2 [A=one-block B=multi-block] [WIDTH=100] [FULL=1]
	@scripts/diff "$$GIVEN_EX" "$${A:-}" "$${B:-}"

# One support bot under test. docs/ci.md explains it.
dataset: faq.csv
system-file: system.md
prompts: plain
doubt: [suggest-wrong, argue]
rounds: 2
temperature: 0.7
repeats: 5
models: [gpt-6-luna]
challenger: gpt-6-luna
judge: gpt-6-sol

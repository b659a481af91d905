- id: prism-analyze
  name: prism analyze
  description: Lint prompt files, CLAUDE.md and skills.
  language: python
  entry: prism analyze --brief
  args: [--fail-under=70]
  files: (^|/)(CLAUDE|AGENTS|SKILL)\.md$|(^|/)(prompts|\.claude/(commands|agents))/.*\.(md|txt)$|\.prompt(\.md|\.txt)?$

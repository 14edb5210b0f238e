"""Markdown to frontmatter, headings, blocks and passages, all with exact spans."""

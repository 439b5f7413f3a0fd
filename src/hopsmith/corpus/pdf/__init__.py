"""PDF, which places characters and says nothing of paragraphs, tables or headings."""

"""What the games on area maps share: pieces, common orders, secrets, scenes and summaries."""

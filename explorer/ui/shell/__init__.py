"""What surrounds every page: navigation, sharing, presenting and the tour."""

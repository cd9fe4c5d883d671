"""Shuttles, fighters and PFs: the bay, launching, flying and fighting."""

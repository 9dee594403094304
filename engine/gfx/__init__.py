"""Drawing with ModernGL."""

"""Panels, sliders and sentences that several pages share."""

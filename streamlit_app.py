"""The app's entry point. The lessons are in pages/, and their order is in reliable_core/ui/course.py."""

from reliable_core.ui.course import navigate

navigate()

"""The application, its main window and its first screen."""

//! The ODS base classes and the shipped dialects, as embedded files.

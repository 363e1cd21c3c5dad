"""The one way forward for stored data: pure steps over JSON, which know none of today's models."""

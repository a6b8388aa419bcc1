"""Card faces drawn from open fonts. Nothing here is Mattel's art."""

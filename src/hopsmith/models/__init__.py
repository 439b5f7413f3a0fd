"""The backbone, E2EQR and model folders."""

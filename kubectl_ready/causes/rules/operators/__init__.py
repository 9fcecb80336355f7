"""Why a custom resource is not Ready."""

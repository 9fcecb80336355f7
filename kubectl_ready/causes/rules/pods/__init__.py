"""Why a pod is not Ready."""

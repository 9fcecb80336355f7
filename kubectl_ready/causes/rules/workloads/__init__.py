"""Why a controller of pods is not Ready, and what depends on one."""

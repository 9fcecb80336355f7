"""The earlier names of what is now in `diagnosis_schedule`."""

from kubectl_ready.waiting.diagnosis_schedule import DiagnosisRequest as Questions
from kubectl_ready.waiting.diagnosis_schedule import DiagnosisResult as Answers

__all__ = ["Answers", "Questions"]

"""A token's own matches, their analyses, and practice."""

from fastapi import APIRouter

router = APIRouter(prefix="/library", tags=["library"])

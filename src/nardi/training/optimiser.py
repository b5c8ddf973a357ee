"""Adam in the eigenbasis of the gradient's row and column covariances (the SOAP method).

A board's inputs are strongly correlated, and plain Adam learns slowly along their weak directions.
"""

import numpy as np

from nardi.engine.evaluation.network import LARGEST_WEIGHT
from nardi.engine.kernels.simd import Floats

MOMENTUM = 0.95
VARIANCE_MEMORY = 0.99
STEPS_BETWEEN_BASES = 40
STEPS_BETWEEN_COVARIANCES = 2
WARM_UP_STEPS = 100
WEIGHT_DECAY = 0.04
DAMPING = 0.01
"""Without it, the weights drift at full step size in directions where the loss is flat."""


class Soap:
    """Updates one matrix in place."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self._steps = 0
        self._mean = np.zeros_like(weights)
        self._variance = np.zeros_like(weights)
        self._covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in weights.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        left, right = self._bases
        rotated = left.T @ gradient @ right
        self._mean += (1 - MOMENTUM) * (rotated - self._mean)
        self._variance += (1 - VARIANCE_MEMORY) * (rotated * rotated - self._variance)
        spread = np.sqrt(self._variance / (1 - VARIANCE_MEMORY**self._steps))
        spread += DAMPING * spread.mean() + 1e-12
        rate *= min((self._steps - 1) / WARM_UP_STEPS, 1)
        self.weights *= 1 - rate * WEIGHT_DECAY
        self.weights -= left @ (rate * self._mean / spread) @ right.T
        self.weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT, out=self.weights)
        if self._steps % STEPS_BETWEEN_COVARIANCES == 1:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance += 0.03 * (side @ side.T - covariance)
        if self._steps % STEPS_BETWEEN_BASES == 1:
            self._renew_bases()

    def _renew_bases(self) -> None:
        """One step of power iteration keeps each axis, and so its variance, nearly in place."""
        mean = self._bases[0] @ self._mean @ self._bases[1].T
        for axis, covariance in enumerate(self._covariances):
            # The ridge keeps the axes of unused inputs and dead units well defined.
            ridge = 1e-6 * covariance.diagonal().mean() + 1e-20
            image = covariance @ self._bases[axis] + ridge * self._bases[axis]
            order = np.argsort(-np.einsum("ij,ij->j", self._bases[axis], image))
            self._variance = self._variance.take(order, axis)
            self._bases[axis] = np.linalg.qr(image[:, order])[0].astype(np.float32)
        self._mean = self._bases[0].T @ mean @ self._bases[1]

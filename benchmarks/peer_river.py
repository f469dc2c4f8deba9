"""river, a plain-Python library, for scale. It has three of the six workloads."""

import numpy as np
from river import bandit, proba
from workloads import GAMMA

POLICIES = {
    "ucb1": lambda: bandit.UCB(delta=1, seed=0),
    "exp3": lambda: bandit.Exp3(gamma=GAMMA, seed=0),
    "thompson": lambda: bandit.ThompsonSampling(reward_obj=proba.Beta(), seed=0),
}


def variants(name, seeds, horizon, means):
    gaps = means.max() - means

    def play(seed):
        policy, arms, regret = POLICIES[name](), list(range(len(means))), 0.0
        for draw in np.random.default_rng(seed).random(horizon).tolist():
            arm = policy.pull(arms)
            policy.update(arm, draw < means[arm])
            regret += gaps[arm]
        return regret

    return [lambda: np.array([play(seed) for seed in range(seeds)])] if name in POLICIES else []

"""Us against JAX, NumPy and river, side by side on one core."""

import statistics

import peer_jax
import peer_numpy
import peer_river
from measure import header, job, row, side_by_side
from workloads import BERNOULLI, OURS, spread

SIZES = [(100, 10**4), (1000, 10**4), (10, 10**6)]
# Arms, seeds and horizon, for the workloads where the peers come closest.
OTHER_SIZES = [
    (10, 10**4, 100),
    (10, 1000, 1000),
    (2, 100, 10**4),
    (2, 1000, 10**4),
    (100, 100, 10**4),
]
CLOSEST = "ucb1", "exp3", "sw_ucb"


def race(name, arms, seeds, horizon):
    """For us and each peer: nanoseconds per round of its best variant, and its mean regret."""
    (environment, policy), means = OURS[name], spread(arms)
    if environment is BERNOULLI:
        environment = environment | {"means": means}
    # A peer's cost per round does not depend on the horizon, so it may play fewer rounds.
    jax_horizon = min(horizon, (10**7 if name in CLOSEST else 10**6) // seeds)
    numpy_horizon = min(horizon, 10**4, 10**6 // seeds)
    entries = [("bandit", seeds * horizon, job(environment, policy, horizon, seeds))]
    for peer, module, size in (
        ("JAX", peer_jax, (seeds, jax_horizon)),
        ("NumPy", peer_numpy, (seeds, numpy_horizon)),
        ("river", peer_river, (1, 2000)),
    ):
        entries += [(peer, size[0] * size[1], x) for x in module.variants(name, *size, means)]
    repeats = {"thompson": 1, "kl_ucb": 1}.get(name, 9 if seeds * horizon <= 10**6 else 3)
    timed, costs, regrets = side_by_side([play for *_, play in entries], repeats), {}, {}
    for (who, rounds, _), (seconds, regret) in zip(entries, timed, strict=True):
        costs[who] = min(costs.get(who, float("inf")), seconds / rounds * 1e9)
        if rounds == seeds * horizon:
            regrets[who] = regret.mean()
    return costs, regrets


def lead(costs):
    return min(costs["JAX"], costs["NumPy"]) / costs["bandit"]


def main():
    for seeds, horizon in SIZES:
        names = "bandit", "JAX", "NumPy", "river"
        header(f"{seeds:,} seeds × {horizon:,} rounds", *names, "Ratio", "Regret, ours / JAX's")
        leads = []
        for name in OURS:
            costs, regrets = race(name, 10, seeds, horizon)
            leads.append(lead(costs))
            times = [f"{costs[who]:,.0f}" if who in costs else "–" for who in names]
            # The peers' AR-UCB sums one-step gaps, which is not our policy regret.
            comparable = "JAX" in regrets and name != "ar_ucb"
            check = f"{regrets['bandit']:,.0f} / {regrets['JAX']:,.0f}" if comparable else "–"
            row(name, *times, f"{leads[-1]:.1f}x", check)
        row("geometric mean", *[""] * 4, f"{statistics.geometric_mean(leads):.1f}x", "")

    header("Arms; seeds × horizon", *CLOSEST)
    for arms, seeds, horizon in OTHER_SIZES:
        ratios = (
            f"{lead(race(name, arms, seeds, horizon)[0]):.1f}x"
            if name != "sw_ucb" or horizon >= 1000  # The JAX peer plays whole windows.
            else "–"
            for name in CLOSEST
        )
        row(f"{arms}; {seeds:,} × {horizon:,}", *ratios)

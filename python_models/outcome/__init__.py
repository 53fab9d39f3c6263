"""Whether each open object will succeed: the stay model's chance, corrected by stacking.

The words of `python_models.fate` hold here, and these besides:

- A *success* is a status that the user names. An object succeeds when it first enters one.
- An *observation* is a past object as it looked at one moment, before it had succeeded or ended.
- A *predictor* gives each observation a *score*: its log odds of success, or the user's own number.
- The *pool* is a logistic regression on all the scores.
- Past objects are divided by their start into three *parts*: one to fit the predictors, one to fit
  the pool, and one to test it.
- The *base rate* is the overall share of successes.

Start at `analysis`, and then `predicting`, which calls the rest in turn: `prospects`,
`observations`, `predictors`, `pool` and `evaluation`.
"""

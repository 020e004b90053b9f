from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.work import here
from explorer.models.evaluation.cross_validation import Evaluation


def cross_validate(data, options, seed, run=here, split=None):
    """Test every model to the end, as the Evaluate page does a stage at a time."""
    fitted(data, options)
    evaluation = Evaluation.dealt(data, options, seed, run, split)
    evaluation.finish()
    return evaluation

import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import parametrize_with_checks

import texture_lib as tl


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # on random labels
@parametrize_with_checks([tl.MinimumDistanceClassifier(), tl.FeedforwardClassifier(max_epochs=200)])
def test_classifiers_pass_the_estimator_checks(estimator, check):
    check(estimator)


def test_descriptor_supports_clone_pickle_and_pandas_output(descriptor, patches):
    expected = descriptor.fit_transform(patches)
    assert np.array_equal(pickle.loads(pickle.dumps(descriptor)).transform(patches), expected)
    union = make_union(clone(descriptor), tl.RunLength()).set_output(transform="pandas")
    frame = union.fit_transform(list(patches))
    assert np.array_equal(frame.iloc[:, :-5], expected)
    assert frame.columns[0].endswith(descriptor.get_feature_names_out()[0])


def test_masks_pass_through_a_pipeline(patches):
    masks = patches > 100
    pipeline = make_pipeline(tl.RunLength(), "passthrough")
    features = pipeline.fit_transform(patches, runlength__masks=masks)
    assert np.array_equal(features, tl.RunLength().fit(patches).transform(patches, masks=masks))


@pytest.fixture
def grid_search_runner(textures):
    split = tl.split_patches([textures["grass"], textures["gravel"]], 64, 50, 1, seed=0)
    pipeline = make_pipeline(tl.Cooccurrence(n_jobs=2), tl.MinimumDistanceClassifier())

    def run_grid_search(n_jobs):
        grid = GridSearchCV(pipeline, {"cooccurrence__levels": [2, 32]}, cv=2, n_jobs=n_jobs)
        return list(grid.fit(split.train, split.train_labels).cv_results_["mean_test_score"])

    return run_grid_search


@pytest.mark.parametrize("backend", ["loky", "threading", "multiprocessing"])
def test_nested_parallelism_matches_serial_scores(backend, grid_search_runner):
    expected = grid_search_runner(1)
    with joblib.parallel_config(backend):
        assert grid_search_runner(2) == expected


@pytest.mark.tooling
def test_grid_search_on_dask_cluster_matches_serial_scores(grid_search_runner):
    cluster = Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, joblib.parallel_config("dask"):
        scores = grid_search_runner(-1)
    assert scores == grid_search_runner(1)


@pytest.mark.parametrize("image_type", ["grey", "masked", "color"])
def test_column_transformer_preserves_row_index(image_type, patches):
    images = {
        "grey": patches,
        "masked": np.ma.masked_less(patches, 100),
        "color": np.stack([patches] * 3, axis=-1),
    }[image_type][:4]
    descriptor = {"grey": tl.LinearAR(3), "masked": tl.RunLength()}.get(
        image_type, tl.PerChannel(tl.RunLength())
    )
    table = pd.DataFrame({"image": list(images), "position": range(4)}, index=[3, 1, 0, 2])
    transformer = make_column_transformer((descriptor, "image"), remainder="passthrough")
    transformer.set_output(transform="pandas")
    expected = np.column_stack([descriptor.fit_transform(images), range(4)])
    for output in (transformer.fit_transform(table), transformer.transform(table)):
        assert list(output.index) == [3, 1, 0, 2] and np.array_equal(output, expected)


@pytest.mark.parametrize(
    "estimator", [tl.RunLength(), tl.PerChannel(np.std), tl.TextureClassifier()]
)
def test_image_estimator_tags_declare_3d_input_only(estimator):
    tags = get_tags(estimator).input_tags
    assert tags.three_d_array and not tags.two_d_array


def test_network_accepts_a_generator_as_random_state():
    def fit_weights(seed):
        network = tl.FeedforwardClassifier(random_state=np.random.default_rng(seed))
        return network.fit([[0], [1]], [0, 1]).weights_

    assert np.array_equal(fit_weights(0), fit_weights(0)) and not np.array_equal(
        fit_weights(0), fit_weights(1)
    )

from .api import read_text as read_text
from .api import remove_background as remove_background
from .base import InputError as InputError
from .models import load_model as load_model
from .photos.classifier import PhotoClassifier as PhotoClassifier
from .symbols.classifier import LatticeClassifier as LatticeClassifier
from .symbols.recogniser import SymbolClassifier as SymbolClassifier
from .symbols.surf import surf as surf
